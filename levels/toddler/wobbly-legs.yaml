# German (de) and Spanish (es) are machine-translated.
game: toddler
title: {en: Wobbly Legs, de: Wackelbeine, es: Piernas temblorosas}
lesson:
  number: 3
  intro:
    en: Today she is wobbly, and does not always land where she aims. Can she squeeze between those tables?
    de: Heute ist sie wackelig und landet nicht immer dort, wohin sie will. Passt sie zwischen den Tischen hindurch?
    es: Hoy se tambalea y no siempre llega adonde apunta. ¿Podrá pasar entre esas mesas?
  takeaway:
    en: Plan for where you might land, not just for where you aim. The clumsier you are, the more room you need.
    de: Denk daran, wo du landen könntest, nicht nur daran, wohin du willst. Je tapsiger du bist, desto mehr Platz brauchst du.
    es: Piensa dónde podrías caer, no solo adónde apuntas. Cuanto más torpe seas, más espacio necesitas.
discount: 0.96
episodes: 3
movement: {forward: 0.6, diagonal: 0.1, side: 0.1}
map: |
  . . . . . . . . .
  . . . . . . . . .
  . . . # # # . . .
  . . . t t t . . .
  S . . . . . . . T
  . . . t t t . . .
tiles:
  T: {name: {en: teddy, de: Teddy, es: osito}, reward: 10, ends: true}
  t: {name: {en: table corner, de: Tischecke, es: esquina de mesa}, reward: -5}
