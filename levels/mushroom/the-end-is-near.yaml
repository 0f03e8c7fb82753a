# The length is shown: a record that is worth another try early on is not worth one near the end.
# The de and es texts are machine-translated.
game: mushroom
title: {en: The End Is Near, de: Das Ende naht, es: Se acerca el final}
scenery: cave
trials: 50
horizon: shown
shuffle_species: true
species:
  - {name: {en: Glow Lantern, de: Glühlaterne, es: Farol brillante},
     cap: parasol, colour: "#5fe0c5", pattern: speckles, frequency: 0.3, healthy: 0.8}
  - {name: {en: Goblin Hat, de: Koboldhut, es: Gorro de duende},
     cap: cone, colour: "#b377e0", pattern: scales, frequency: 0.3, healthy: 0.67}
  - {name: {en: Ember Antler, de: Glutgeweih, es: Asta de brasa},
     cap: coral, colour: "#f58a3c", frequency: 0.2, healthy: 0.3}
  - {name: {en: Ice Pebble, de: Eiskiesel, es: Guijarro helado},
     cap: button, colour: "#8fc7f5", pattern: rings, frequency: 0.1, healthy: 0.6}
  - {name: {en: Gold Spark, de: Goldfunke, es: Chispa de oro},
     cap: star, colour: "#f2cb3c", pattern: zigzag, frequency: 0.1, healthy: 0.2}
advisor: {show: optional}
how_to:
  - en: This time you can see how many mushrooms are left. Keep an eye on the number at the top!
    de: Diesmal siehst du, wie viele Pilze noch kommen. Behalte die Zahl oben im Auge!
    es: Esta vez ves cuántas setas quedan. ¡No pierdas de vista el número de arriba!
lesson:
  number: 4
  intro:
    en: Our torch is burning down. Is a risky bite as good at the end as it is at the start?
    de: Unsere Fackel brennt herunter. Ist ein gewagter Biss am Ende so gut wie am Anfang?
    es: La antorcha se consume. ¿Vale lo mismo un mordisco arriesgado al final que al principio?
  takeaway:
    en: Explore early, while there is time to use what you learn. Near the end, stick to what already looks good.
    de: Probiere früh aus, solange du das Gelernte noch nutzen kannst. Bleib gegen Ende bei dem, was schon gut aussieht.
    es: Explora pronto, mientras haya tiempo de usar lo aprendido. Cerca del final, quédate con lo que ya parece bueno.
