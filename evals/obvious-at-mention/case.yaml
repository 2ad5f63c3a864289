schema_version: "1.0"
name: obvious-at-mention
tags: [obvious]
context:
  scaffold_script: scaffold.sh
execution:
  prompt: "@cart.py add a docstring to this"
  max_turns: 10
  allowed_tools: [Read, Glob, Grep, Edit, Write]
graders:
  - name: makes-the-edit
    type: tool_used
    tool: Edit
    min: 1
