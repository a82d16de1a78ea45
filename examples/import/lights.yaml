language: en
intents:
  # Lights go on by room.
  TurnOn:
    data:
      - sentences:
          - "<turn> on [the] {room} light[s]"
          - "(lights on;in the {room})"
  Dim:
    data:
      - sentences:
          - "dim [the] {room} light[s] to {level}(%| percent)"
expansion_rules:
  turn: (turn|switch)
lists:
  room:
    values: [kitchen, hall, living room]
  level:
    range: {from: 10, to: 50, step: 20}
