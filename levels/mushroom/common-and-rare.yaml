# After the same poisonous bite, a common species is worth another try and a rare one is not.
# The de and es texts are machine-translated.
game: mushroom
title: {en: Common and Rare, de: Häufig und selten, es: Comunes y raras}
scenery: rainforest
observation: 50
trials: 50
shuffle_species: true
species:
  - {name: {en: Lime Choir, de: Limetten-Chor, es: Coro de lima}, cap: cluster, frequency: 0.42, healthy: 0.71}
  - {name: {en: Indigo Comb, de: Indigo-Wabe, es: Panal índigo}, cap: morel, frequency: 0.42, healthy: 0.29}
  - {name: {en: Candy Horn, de: Bonbon-Horn, es: Cuerno dulce},
     cap: funnel, colour: pink, pattern: stripes, frequency: 0.08, healthy: 0.75}
  - {name: {en: Parrot Bell, de: Papageien-Glocke, es: Campana de loro},
     cap: bell, colour: orange, pattern: zigzag, frequency: 0.08, healthy: 0.25}
advisor: {show: optional, discount: 0.98}
how_to:
  - en: First watch which species are common here and which are rare. Then eat or avoid, as before.
    de: Schau zuerst, welche Arten hier häufig sind und welche selten. Dann iss oder meide sie, wie zuvor.
    es: Primero mira qué especies son comunes aquí y cuáles son raras. Luego come o evita, como antes.
lesson:
  number: 3
  intro:
    en: Some mushrooms grow everywhere, and others you will hardly meet again. Do they deserve the same patience?
    de: Manche Pilze wachsen überall, andere triffst du kaum wieder. Verdienen sie dieselbe Geduld?
    es: Unas setas crecen por todas partes y otras apenas las volverás a ver. ¿Merecen la misma paciencia?
  takeaway:
    en: What you learn pays each time that you can use it. So be patient with what is common, and give up sooner on what is rare.
    de: Was du lernst, zahlt sich jedes Mal aus, wenn du es nutzen kannst. Hab also Geduld mit Häufigem, und gib bei Seltenem früher auf.
    es: Lo que aprendes te sirve cada vez que puedes usarlo. Ten paciencia con lo común y ríndete antes con lo raro.
  people:
    en: In a study, a model that heeds how common a species is fitted more than half of the players best (Rich & Gureckis, 2014).
    de: In einer Studie passte zu über der Hälfte der Leute am besten ein Modell, das die Häufigkeit einer Art beachtet (Rich & Gureckis, 2014).
    es: En un estudio, a más de la mitad de la gente la describió mejor un modelo atento a lo común que es cada especie (Rich y Gureckis, 2014).
