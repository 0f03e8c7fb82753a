# The favourite can flip after any trial, so the optimal player settles into a rhythm of looks and guesses.
# The de and es texts are machine-translated.
game: blox
title: {en: Check Again, de: Schau noch mal nach, es: Vuelve a comprobar}
rounds: 1
trials: 50
bias: 0.9
change: {hazard: 0.06}
advisor: {show: optional}
how_to:
  - en: "The favourite comes on 90% of the time. Its chance of switching is 6% after every trial. Observe to see a light, or guess it unseen: +1 if right, −1 if wrong."
    de: "Das Lieblingslicht geht in 90 % der Züge an. Nach jedem Zug wechselt es mit einer Chance von 6 %. Schau hin, um ein Licht zu sehen, oder tippe blind darauf: +1, wenn es stimmt, sonst −1."
    es: "La luz favorita se enciende el 90 % de las veces. Tras cada turno, cambia con una probabilidad del 6 %. Mira para ver una luz, o apuesta sin verla: +1 si aciertas, −1 si fallas."
lesson:
  number: 4
  intro:
    en: This machine can change its mind at any moment, again and again. How long can you trust one look?
    de: Diese Maschine kann es sich jederzeit anders überlegen, immer wieder. Wie lange kannst du einem Blick trauen?
    es: Esta máquina puede cambiar de idea en cualquier momento, una y otra vez. ¿Cuánto tiempo puedes fiarte de un vistazo?
  takeaway:
    en: "Knowledge fades while you use it. In a restless world, find a rhythm: look, guess a few times, and look again."
    de: "Wissen verblasst, während du es nutzt. Finde in einer rastlosen Welt einen Rhythmus: schauen, ein paar Mal tippen, wieder schauen."
    es: "Lo que sabes se desvanece mientras lo usas. En un mundo inquieto, busca un ritmo: mira, apuesta unas cuantas veces y vuelve a mirar."
  people:
    en: People go back to check even on machines that never change. In a changing world, that habit makes good sense (Navarro, 2014).
    de: Menschen schauen selbst bei Maschinen nach, die sich nie ändern. In einer Welt im Wandel ist diese Gewohnheit sinnvoll (Navarro, 2014).
    es: La gente vuelve a comprobar incluso con máquinas que nunca cambian. En un mundo cambiante, esa costumbre tiene sentido (Navarro, 2014).
