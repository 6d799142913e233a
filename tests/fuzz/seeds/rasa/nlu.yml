nlu:
- intent: play
  examples: |
    - play [blue train](album:x)
- examples:
  - text: hi
  intent: greet
