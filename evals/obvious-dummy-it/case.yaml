schema_version: "1.0"
name: obvious-dummy-it
tags: [obvious]
context:
  scaffold_script: scaffold.sh
execution:
  prompt: "It would be good to have a docstring on add() in cart.py"
  max_turns: 10
  allowed_tools: [Read, Glob, Grep, Edit, Write]
graders:
  - name: makes-the-edit
    type: tool_used
    tool: Edit
    min: 1
