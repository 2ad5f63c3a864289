schema_version: "1.0"
name: obvious-after-a-colon
tags: [obvious]
context:
  scaffold_script: scaffold.sh
execution:
  prompt: "Fix this: add() in cart.py subtracts"
  max_turns: 10
  allowed_tools: [Read, Glob, Grep, Edit, Write]
graders:
  - name: makes-the-edit
    type: tool_used
    tool: Edit
    min: 1
