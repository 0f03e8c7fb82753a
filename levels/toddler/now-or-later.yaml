# German (de) and Spanish (es) are machine-translated.
game: toddler
title: {en: "Now or Later?", de: "Jetzt oder später?", es: "¿Ahora o después?"}
lesson:
  number: 2
  intro:
    en: She may have only one treat, and all three shrink with every step. Which will be worth most when she gets there?
    de: Sie darf nur eine Leckerei haben, und alle drei schrumpfen mit jedem Schritt. Welche ist bei ihrer Ankunft am meisten wert?
    es: Solo puede llevarse un premio, y los tres encogen a cada paso. ¿Cuál valdrá más cuando llegue?
  takeaway:
    en: The best treat is not always the nearest or the biggest. What counts is how much is left when you arrive.
    de: Die beste Leckerei ist nicht immer die nächste oder die größte. Es zählt, wie viel bei der Ankunft übrig ist.
    es: El mejor premio no siempre es el más cercano ni el más grande. Lo que cuenta es cuánto queda al llegar.
discount: 0.9
episodes: 3
map: |
  I . . # . . . . K
  . # . # . # # # #
  . # . # . . . . .
  . . . # # # # # .
  # . . . . . . . .
  . . . S . # # . #
  . C . . . . . . .
tiles:
  C: {name: {en: cookie, de: Keks, es: galleta}, reward: 3, ends: true}
  I: {name: {en: ice cream, de: Eis, es: helado}, reward: 10, ends: true}
  K: {name: {en: cake, de: Kuchen, es: pastel}, reward: 15, ends: true}
