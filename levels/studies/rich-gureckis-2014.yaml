# The Mushroom Game, after Rich & Gureckis (2014), "The value of approaching bad things".
# The words are our own. docs/studies.md lists every known difference from the original.
title: The Mushroom Game
language: en

timing: {feedback: 1.5, between_trials: 0.5}

bonus: {start: 0.50, per_point: 0.05, pay: one_at_random, floor: 0, currency: $}

timeline:
  - consent:
      title: Would you like to take part?
      text: |
        [TEMPLATE. Replace this with the text that your ethics committee has approved.]

        This study is about how people make decisions. You will play a game for about 20 minutes, and can earn a cash bonus.

        We record your choices, their timing and your answers under an ID, not your name. Taking part is up to you. You may stop at any time, and ask us to erase your data.

  - instructions:
      - title: You are a field biologist
        text: |
          You will visit two habitats. Four species of mushroom grow in each, and no species grows in both.

          Your job is to learn how common each species is, and whether it is worth eating.

          The species are invented. Never taste a wild mushroom.
      - title: First you observe
        text: |
          Each visit begins with a hike. Every mushroom that you pass adds a grey dot above its species in your Field Log.

          Afterwards you write a field report: out of 10 mushrooms in this habitat, how many would belong to each species?
      - title: Then you decide
        text: |
          Next you come across mushrooms one at a time. Each species turns up about as often as it did on your hike.

          If you eat a mushroom, you find out whether it was healthy (a green dot) or poisonous (a red dot).

          If you avoid it, you find out nothing about it (a grey dot).
      - title: No species is a sure thing
        text: |
          Every species has both healthy and poisonous mushrooms. Some species are healthy more often than others.

          The only way to learn about a species is to eat its mushrooms.
      - title: Your bonus
        text: |
          In each habitat your bonus starts at $0.50, and a point is worth $0.05.

          A healthy mushroom earns a point, and a poisonous one costs a point. Avoiding a mushroom changes nothing.

          At the end, one of the two habitats is drawn at random, and you are paid its bonus.

  # The authors analysed only those who passed within three tries: see quiz_tries in sessions.csv.
  - quiz:
      questions:
        - text: What do you find out when you avoid a mushroom?
          options: [Whether it was healthy, Nothing about it]
          correct: Nothing about it
        - text: Can one species have both healthy and poisonous mushrooms?
          options: [Yes, No]
          correct: Yes
        - text: What happens to your bonus when you eat a poisonous mushroom?
          options: [It rises by $0.05, It stays the same, It falls by $0.05]
          correct: It falls by $0.05
        - text: Which bonus are you paid?
          options: [Both habitats' together, "One habitat's, drawn at random", The better habitat's]
          correct: One habitat's, drawn at random

  - levels:
      - level: mushroom
        name: forest
      - level: mushroom
        name: rainforest
        set:
          title: Amazonian Rainforest
          scenery: rainforest
          species:      # the pairs of frequency and healthy are dealt to the names at random
            - {name: Scarlet Button, frequency: 0.4, healthy: 0.7}
            - {name: Jade Flat Cap, frequency: 0.4, healthy: 0.3}
            - {name: Rosy Coral, frequency: 0.1, healthy: 0.7}
            - {name: Golden Star, frequency: 0.1, healthy: 0.3}
    order: counterbalanced
    between:
      - break:
          title: On to the second habitat
          text: Its species are all new, and your bonus starts again at $0.50. Go on when you are ready.

  - questions:
      - {name: age, kind: number, text: "How old are you?", min: 16, max: 120, required: false}
      - name: gender
        kind: choice
        text: What is your gender?
        options: [Woman, Man, Another gender]
        required: false

  - bonus: {}

  - debrief:
      title: Thank you
      text: |
        After a bad first experience people tend to stay away, and so never learn whether they were just unlucky. This is called the hot stove effect.

        A second chance is worth more for something that you will meet often. We study whether people give common species more second chances than rare ones.

        Please do not tell others about this before they have taken part.
