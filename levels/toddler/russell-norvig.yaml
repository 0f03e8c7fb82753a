# The 4×3 world of Russell & Norvig's Artificial Intelligence: A Modern Approach.
# German (de) and Spanish (es) are machine-translated.
game: toddler
title: {en: The Textbook Room, de: Das Lehrbuch-Zimmer, es: El cuarto del manual}
discount: 1
step_reward: -0.04
episodes: 3
movement: {forward: 0.8, diagonal: 0, side: 0.1, back: 0}
map: |
  . . . A
  . # . P
  S . . .
tiles:
  A: {name: {en: apple, de: Apfel, es: manzana}, reward: 1, ends: true}
  P: {name: {en: puddle, de: Pfütze, es: charco}, reward: -1, ends: true}
