# After the cliff walk in Sutton & Barto's Reinforcement Learning: An Introduction.
# German (de) and Spanish (es) are machine-translated.
game: toddler
title: {en: The Cliff Edge, de: An der Kante, es: Al borde}
lesson:
  number: 4
  intro:
    en: She hardly ever slips now, but a tumble down the stairs really hurts. How close dare you go?
    de: Jetzt rutscht sie kaum noch aus, aber ein Sturz auf der Treppe tut richtig weh. Wie nah traust du dich heran?
    es: Ya casi nunca resbala, pero una caída por la escalera duele mucho. ¿Cuánto te atreves a acercarte?
  takeaway:
    en: A small risk, taken again and again, adds up to a big one. Getting away with it once does not make it a good plan.
    de: Ein kleines Risiko, immer wieder eingegangen, wird zu einem großen. Nur weil es einmal gut ging, ist es noch kein guter Plan.
    es: Un riesgo pequeño, repetido una y otra vez, se vuelve grande. Que salga bien una vez no lo convierte en un buen plan.
discount: 0.96
episodes: 3
movement: {forward: 0.9, side: 0.05}
map: |
  . . . . . . . . .
  . . . . . . . . .
  . . . . . . . . .
  S . . . . . . . K
  # v v v v v v v #
tiles:
  K: {name: {en: cake, de: Kuchen, es: pastel}, reward: 10, ends: true}
  v: {name: {en: stairs, de: Treppe, es: escalera}, reward: -10}
