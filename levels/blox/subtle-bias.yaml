# A weak bias: each light says little, so the optimal player looks for much longer.
# The de and es texts are machine-translated.
game: blox
title: {en: A Subtle Bias, de: Ein feiner Unterschied, es: Una ventaja sutil}
rounds: 1
trials: 60
bias: 0.65
advisor: {show: optional, knows_bias: true}
how_to:
  - en: "The favourite comes on 65% of the time and never switches. Observe to see a light, or guess it unseen: +1 if right, −1 if wrong."
    de: "Das Lieblingslicht geht in 65 % der Züge an und wechselt nie. Schau hin, um ein Licht zu sehen, oder tippe blind darauf: +1, wenn es stimmt, sonst −1."
    es: "La luz favorita se enciende el 65 % de las veces y nunca cambia. Mira para ver una luz, o apuesta sin verla: +1 si aciertas, −1 si fallas."
lesson:
  number: 2
  intro:
    en: This machine has a favourite too, but only just. A single light could easily fool you.
    de: Auch diese Maschine hat ein Lieblingslicht, aber nur knapp. Ein einzelnes Licht kann dich leicht täuschen.
    es: Esta máquina también tiene una luz favorita, pero por poco. Una sola luz puede engañarte fácilmente.
  takeaway:
    en: Weak clues need more looks. Wait until one light is clearly ahead, but not for ever, because only guesses score.
    de: Schwache Hinweise brauchen mehr Blicke. Warte, bis ein Licht klar vorn liegt, aber nicht ewig, denn nur Tipps bringen Punkte.
    es: Las pistas débiles piden mirar más. Espera a que una luz vaya claramente por delante, pero no para siempre, porque solo las apuestas puntúan.
