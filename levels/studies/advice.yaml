# Does an optimal advisor help? A short study with all three games, and the advisor on for half the participants.
title: Three Games
language: en

timing: {feedback: 0.8, between_trials: 0.2}

conditions:
  - name: alone
  - name: advised
    advisor: always

timeline:
  - consent:
      title: Would you like to take part?
      text: |
        [TEMPLATE. Replace this with the text that your ethics committee has approved.]

        This study is about how people make decisions. You will play three short games, in about 10 minutes.

        We record your choices, their timing and your answers under an ID, not your name. Taking part is up to you. You may stop at any time, and ask us to erase your data.

  - instructions:
      - title: Three games
        text: |
          Each game is explained just before you play it. In all three, try to win as many points as you can.

          One game is about mushrooms. They are invented: never taste a wild mushroom.

  - instructions:
      - title: The owl
        text: |
          An owl will suggest a move on every turn. It knows only what you know, and works out which move is best on average.

          The choice is always yours.
    only: [advised]

  - quiz:
      questions:
        - text: What is your goal in all three games?
          options: [To finish quickly, To win as many points as I can]
          correct: To win as many points as I can

  - levels:
      - level: mushroom
        set: {trials: 40, observation: 40, horizon: shown}
      - level: blox-static
        name: blox
        set: {rounds: 2, trials: 20}
      - level: toddler
        set: {episodes: 2}
    order: counterbalanced
    between:
      - break: {title: On to the next game, text: Go on when you are ready.}

  - questions:
      - name: confidence
        kind: scale
        text: How sure were you of your choices?
        labels: [Not at all sure, Completely sure]
      - name: hardest
        kind: choice
        text: Which game was the hardest?
        options: [The mushrooms, The machine, The toddler]

  - questions:
      - name: trust
        kind: scale
        text: How much did you trust the owl?
        labels: [Not at all, Completely]
    only: [advised]

  - questions:
      - {name: comments, kind: text, text: "Is there anything you would like to tell us?", required: false}

  - debrief:
      title: Thank you
      text: |
        Each game asks when to find out more and when to cash in on what you know.

        Half of the participants were advised by a program that plays as well as is possible. We study when people follow such advice, and how much it helps.
