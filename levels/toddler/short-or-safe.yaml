# German (de) and Spanish (es) are machine-translated.
game: toddler
title: {en: "Short or Safe?", de: "Kurz oder sicher?", es: "¿Corto o seguro?"}
lesson:
  number: 1
  intro:
    en: The ice cream is melting! The short way hurts, and the safe way is long. Which bumps are worth it?
    de: Das Eis schmilzt! Der kurze Weg tut weh, der sichere ist lang. Welches Aua lohnt sich?
    es: ¡El helado se derrite! El camino corto duele y el seguro es largo. ¿Qué golpes valen la pena?
  takeaway:
    en: Waiting costs points too. Walk round a big ouch, but take a small one if it saves a long walk.
    de: Auch Warten kostet Punkte. Geh um ein großes Aua herum, aber nimm ein kleines in Kauf, wenn es einen langen Weg spart.
    es: Esperar también cuesta puntos. Rodea un golpe grande, pero acepta uno pequeño si te ahorra un camino largo.
discount: 0.95
episodes: 2
map: |
  . . . . . . . .
  . I . . . . . .
  p p p p p p p .
  . . . . . . . .
  N N N N . # # #
  . . . . . . . .
  . S . . . . . .
tiles:
  I: {name: {en: ice cream, de: Eis, es: helado}, reward: 10, ends: true}
  N: {name: {en: nails, de: Nägel, es: clavos}, reward: -6}
  p: {name: {en: pebbles, de: Kiesel, es: piedrecitas}, reward: -1}
