# A strong bias that never changes: the optimal player looks briefly, then guesses to the end.
# The de and es texts are machine-translated.
game: blox
title: {en: "Look, Then Leap", de: "Erst schauen, dann wagen", es: "Primero mira, luego salta"}
rounds: 2
trials: 20
bias: 0.85
advisor: {show: optional, knows_bias: true}
how_to:
  - en: One light is the favourite. It comes on 85% of the time and never switches. But which one is it?
    de: Die Maschine hat ein Lieblingslicht. Es geht in 85 % der Züge an und wechselt nie. Aber welches ist es?
    es: Una luz es la favorita. Se enciende el 85 % de las veces y nunca cambia. Pero ¿cuál es?
  - en: "Observe to see a light, or guess it unseen: +1 if right, −1 if wrong. Each round has a fresh machine."
    de: "Schau hin, um ein Licht zu sehen, oder tippe blind darauf: +1, wenn es stimmt, sonst −1. Jede Runde hat eine neue Maschine."
    es: "Mira para ver una luz, o apuesta sin verla: +1 si aciertas, −1 si fallas. Cada ronda tiene una máquina nueva."
lesson:
  number: 1
  intro:
    en: One of these lights comes on far more often. Looking earns nothing, and guessing shows nothing. What will you do first?
    de: Eines dieser Lichter geht viel öfter an. Schauen bringt keine Punkte, und beim Tippen siehst du nichts. Was tust du zuerst?
    es: Una de estas luces se enciende mucho más. Mirar no da puntos, y al apostar no ves nada. ¿Qué harás primero?
  takeaway:
    en: Look early. What you learn at the start pays on every guess that follows. Once you are sure enough, stop looking.
    de: Schau früh hin. Was du am Anfang lernst, zahlt sich bei jedem späteren Tipp aus. Bist du sicher genug, hör auf zu schauen.
    es: Mira pronto. Lo que aprendes al principio te sirve en cada apuesta posterior. Cuando lo tengas bastante claro, deja de mirar.
  people:
    en: On a machine that never changed, people looked on 47% of the first ten trials and on 7% of the last ten (data from Navarro, Newell & Schulze, 2016).
    de: An einer Maschine, die sich nie änderte, schauten Menschen in 47 % der ersten zehn Züge hin und in 7 % der letzten zehn (Daten von Navarro, Newell & Schulze, 2016).
    es: Con una máquina que nunca cambiaba, la gente miró en el 47 % de los diez primeros turnos y en el 7 % de los diez últimos (datos de Navarro, Newell y Schulze, 2016).
