# Observe or bet in a static or a changing world, after Navarro's 2014 lecture "The explore exploit dilemma".
# The words are our own. docs/studies.md lists every known difference from the original.
title: The Blox Machine
language: en

timing: {feedback: 0.6, between_trials: 0.2}

conditions:
  - name: static
  - name: dynamic
    set:
      change: {between: [15, 35], rounds: 4}      # one flip, in four rounds of the five
      advisor: {knows_bias: true, hazard: 0.02}   # never shown; the cost column is measured against it

timeline:
  - consent:
      title: Would you like to take part?
      text: |
        [TEMPLATE. Replace this with the text that your ethics committee has approved.]

        This study is about how people make decisions. You will play a guessing game for about 15 minutes.

        We record your choices, their timing and your answers under an ID, not your name. Taking part is up to you. You may stop at any time, and ask us to erase your data.

  - instructions:
      - title: The blox machine
        text: |
          A blox machine has a blue light and a red light. On every trial, one of them comes on.

          Each machine favours one light, which comes on more often than the other. You are not told which.
      - title: Observe or guess
        text: |
          On each trial you do one of two things.

          If you observe, you see which light comes on, but you earn nothing.

          If you guess blue or red, you win a point if you are right and lose a point if you are wrong. You do not see the light, and you learn how you did only when the round ends.
      - title: Your goal
        text: |
          You will play 5 rounds of 50 trials, each with a new machine.

          Try to win as many points as you can.

  - instructions:
      - title: Machines can change
        text: |
          In the middle of a round, a machine may switch to favouring the other light. Nothing on the screen tells you when.

          Expect this to happen a few times over the 5 rounds.
    only: [dynamic]

  - quiz:
      questions:
        - text: When do you see which light comes on?
          options: [On every trial, Only when I observe, Only when I guess]
          correct: Only when I observe
        - text: How many points do you earn by observing?
          options: [None, One, It depends on the light]
          correct: None
        - text: When do you learn whether a guess was right?
          options: [At once, When the round ends]
          correct: When the round ends

  - level: blox-static
    name: blox
    set:
      title: The Blox Machine     # the same in both conditions
      history: false              # no record of earlier trials on screen
      tell: []                    # neither the bias nor the rate of change
      advisor: {show: never}

  - debrief:
      title: Thank you
      text: |
        In a world that never changes, it is best to observe first and then guess until the end. Yet most people go back and check now and then, which makes good sense in a world that can change.

        Some participants had machines that could switch, and some did not. We study how that affects when people stop to look.

        Please do not tell others about this before they have taken part.
