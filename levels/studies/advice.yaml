# Does an optimal advisor help? A short study with all three games, and the advisor on for half the participants.
title: {en: Three Games, de: Drei Spiele, es: Tres juegos}
language: en      # or de or es, whose texts are machine-translated

timing: {feedback: 0.8, between_trials: 0.2}

conditions:
  - name: alone
  - name: advised
    advisor: always

timeline:
  - consent:
      title: {en: "Would you like to take part?", de: "Möchtest du teilnehmen?", es: "¿Quieres participar?"}
      text:
        en: |
          [TEMPLATE. Replace this with the text that your ethics committee has approved.]

          This study is about how people make decisions. You will play three short games, in about 10 minutes.

          We record your choices, their timing and your answers under an ID, not your name. Taking part is up to you. You may stop at any time, and ask us to erase your data.
        de: |
          [TEMPLATE. Durch den Text ersetzen, den die Ethikkommission genehmigt hat.]

          In dieser Studie geht es darum, wie Menschen entscheiden. Du spielst drei kurze Spiele, etwa 10 Minuten lang.

          Wir speichern deine Entscheidungen, ihre Zeitpunkte und deine Antworten unter einer ID, nicht unter deinem Namen. Die Teilnahme ist freiwillig. Du kannst jederzeit aufhören und deine Daten löschen lassen.
        es: |
          [TEMPLATE. Sustituir por el texto que haya aprobado el comité de ética.]

          Este estudio trata de cómo decidimos. Jugarás a tres juegos cortos, en unos 10 minutos.

          Registramos tus decisiones, sus tiempos y tus respuestas con un ID, no con tu nombre. Participar es voluntario. Puedes parar cuando quieras y pedirnos que borremos tus datos.

  - instructions:
      - title: {en: Three games, de: Drei Spiele, es: Tres juegos}
        text:
          en: |
            Each game is explained just before you play it. In all three, try to win as many points as you can.

            One game is about mushrooms. They are invented: never taste a wild mushroom.
          de: |
            Jedes Spiel wird direkt vorher erklärt. Versuche in allen dreien, möglichst viele Punkte zu gewinnen.

            In einem Spiel geht es um Pilze. Sie sind erfunden: Probiere niemals wilde Pilze.
          es: |
            Cada juego se explica justo antes de empezar. En los tres, intenta ganar todos los puntos que puedas.

            Uno de los juegos trata de setas. Son inventadas: nunca pruebes una seta silvestre.

  - instructions:
      - title: {en: The owl, de: Die Eule, es: El búho}
        text:
          en: |
            An owl will suggest a move on every turn. It knows only what you know, and works out which move is best on average.

            The choice is always yours.
          de: |
            Eine Eule schlägt dir jedes Mal einen Zug vor. Sie weiß nur, was du weißt, und berechnet, welcher Zug im Schnitt der beste ist.

            Die Entscheidung liegt immer bei dir.
          es: |
            Un búho te sugerirá una jugada en cada turno. Solo sabe lo que tú sabes, y calcula qué jugada es mejor de media.

            La decisión siempre es tuya.
    only: [advised]

  - quiz:
      questions:
        - text:
            en: What is your goal in all three games?
            de: Was ist in allen drei Spielen dein Ziel?
            es: ¿Cuál es tu objetivo en los tres juegos?
          options:
            - {en: To finish quickly, de: Schnell fertig werden, es: Terminar rápido}
            - {en: To win as many points as I can, de: Möglichst viele Punkte gewinnen, es: Ganar todos los puntos que pueda}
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
      - break:
          title: {en: On to the next game, de: Auf zum nächsten Spiel, es: Al siguiente juego}
          text:
            en: Go on when you are ready.
            de: Mach weiter, wenn du bereit bist.
            es: Continúa cuando quieras.

  - questions:
      - name: confidence
        kind: scale
        text:
          en: How sure were you of your choices?
          de: Wie sicher warst du dir bei deinen Entscheidungen?
          es: ¿Con cuánta seguridad tomaste tus decisiones?
        labels:
          - {en: Not at all sure, de: Gar nicht sicher, es: Con ninguna}
          - {en: Completely sure, de: Völlig sicher, es: Con total seguridad}
      - name: hardest
        kind: choice
        text:
          en: Which game was the hardest?
          de: Welches Spiel war am schwersten?
          es: ¿Qué juego fue el más difícil?
        options:
          - {en: The mushrooms, de: Die Pilze, es: Las setas}
          - {en: The machine, de: Die Maschine, es: La máquina}
          - {en: The toddler, de: Das Kleinkind, es: La niña}

  - questions:
      - name: trust
        kind: scale
        text:
          en: How much did you trust the owl?
          de: Wie sehr hast du der Eule vertraut?
          es: ¿Cuánto confiaste en el búho?
        labels:
          - {en: Not at all, de: Gar nicht, es: Nada}
          - {en: Completely, de: Völlig, es: Por completo}
    only: [advised]

  - questions:
      - name: comments
        kind: text
        text:
          en: Is there anything you would like to tell us?
          de: Möchtest du uns noch etwas sagen?
          es: ¿Hay algo que quieras contarnos?
        required: false

  - debrief:
      title: {en: Thank you, de: Vielen Dank, es: Gracias}
      text:
        en: |
          Each game asks when to find out more and when to cash in on what you know.

          Half of the participants were advised by a program that plays as well as is possible. We study when people follow such advice, and how much it helps.
        de: |
          In jedem Spiel geht es darum, wann man mehr herausfinden und wann man sein Wissen nutzen sollte.

          Die Hälfte der Teilnehmenden wurde von einem Programm beraten, das so gut wie möglich spielt. Wir untersuchen, wann Menschen solchem Rat folgen und wie sehr er hilft.
        es: |
          Cada juego plantea cuándo averiguar más y cuándo aprovechar lo que ya sabes.

          La mitad de las personas recibió consejos de un programa que juega lo mejor posible. Estudiamos cuándo se siguen esos consejos y cuánto ayudan.
