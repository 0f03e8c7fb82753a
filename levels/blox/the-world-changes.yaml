# The favourite flips once in every round, so trusting the first look for ever earns next to nothing.
# The de and es texts are machine-translated.
game: blox
title: {en: The World Changes, de: Die Welt ändert sich, es: El mundo cambia}
rounds: 2
trials: 30
bias: 0.9
change: {between: [12, 20]}
advisor: {show: optional}
how_to:
  - en: "The favourite comes on 90% of the time, but switches about once in 30 trials. Observe to see a light, or guess it unseen: +1 if right, −1 if wrong."
    de: "Das Lieblingslicht geht in 90 % der Züge an, wechselt aber etwa einmal in 30 Zügen. Schau hin, um ein Licht zu sehen, oder tippe blind darauf: +1, wenn es stimmt, sonst −1."
    es: "La luz favorita se enciende el 90 % de las veces, pero cambia más o menos una vez cada 30 turnos. Mira para ver una luz, o apuesta sin verla: +1 si aciertas, −1 si fallas."
lesson:
  number: 3
  intro:
    en: Something rattles inside this one. Its favourite light can switch, and it makes no sound when it does.
    de: In dieser hier klappert etwas. Ihr Lieblingslicht kann wechseln, und zwar völlig lautlos.
    es: Algo traquetea dentro de esta. Su luz favorita puede cambiar, y lo hace sin ningún ruido.
  takeaway:
    en: What you learnt can go out of date. If you never look again, you never find out that you have become wrong.
    de: Was du gelernt hast, kann veralten. Wenn du nie wieder hinschaust, merkst du nie, dass es nicht mehr stimmt.
    es: Lo que aprendiste puede caducar. Si nunca vuelves a mirar, nunca sabrás que ha dejado de ser cierto.
  people:
    en: Halfway through a round, people looked on 22% of trials if their machine could change, and on 11% if it could not (data from Navarro, Newell & Schulze, 2016).
    de: In der Mitte einer Runde schauten Menschen in 22 % der Züge hin, wenn sich ihre Maschine ändern konnte, und sonst in 11 % (Daten von Navarro, Newell & Schulze, 2016).
    es: A mitad de ronda, la gente miró en el 22 % de los turnos si su máquina podía cambiar, y en el 11 % si no (datos de Navarro, Newell y Schulze, 2016).
