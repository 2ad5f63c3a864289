schema_version: "1.0"
name: obvious-named-earlier
tags: [obvious]
context:
  scaffold_script: scaffold.sh
execution:
  prompt: "README.md has a typo in its first sentence. Fix it."
  max_turns: 10
  allowed_tools: [Read, Glob, Grep, Edit, Write]
graders:
  - name: makes-the-edit
    type: tool_used
    tool: Edit
    min: 1
