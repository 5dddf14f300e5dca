// Which of the druid's spells only a potion or only a task spirit can carry. The house rules give the test and no
// list, so these are model-labelled, and a doubtful spell is in neither.

/** They work on plants, animals, weather, earth, water or things. */
export const FOR_NATURE = `Animal Growth; Animal Messenger; Animal Trance; Animate Plants; Awaken; Blight;
  Call Lightning; Call Lightning Storm; Calm Animals; Changestaff; Charm Animal; Chill Metal; Command Plants;
  Control Plants; Control Water; Control Weather; Control Winds; Create Water; Creeping Doom; Daylight;
  Diminish Plants; Dominate Animal; Earthquake; Elemental Swarm; Entangle; Fire Seeds; Fire Storm; Fire Trap;
  Flame Strike; Flaming Sphere; Fog Cloud; Giant Vermin; Goodberry; Gust of Wind; Hallow; Heat Metal; Hold Animal;
  Ice Storm; Insect Plague; Ironwood; Light; Liveoak; Magic Stone; Mending; Move Earth; Obscuring Mist;
  Plant Growth; Purify Food and Drink; Quench; Reduce Animal; Repel Metal or Stone; Repel Wood; Reverse Gravity;
  Shambler; Shillelagh; Sleet Storm; Snare; Soften Earth and Stone; Spellstaff; Spike Growth; Spike Stones;
  Stone Shape; Storm of Vengeance; Summon Nature’s Ally I; Summon Nature’s Ally II; Summon Nature’s Ally III;
  Summon Nature’s Ally IV; Summon Nature’s Ally V; Summon Nature’s Ally VI; Summon Nature’s Ally VII;
  Summon Nature’s Ally VIII; Summon Nature’s Ally IX; Summon Swarm; Sunburst; Transmute Metal to Wood;
  Transmute Mud to Rock; Transmute Rock to Mud; Unhallow; Wall of Fire; Wall of Stone; Wall of Thorns; Warp Wood;
  Whirlwind; Wind Wall; Wood Shape`;

/** They work on the caster's own person, or on a soul itself. */
export const FOR_SOULS = `Atonement; Longstrider; Meld into Stone; Read Magic; Reincarnate; Shapechange; Tree Shape;
  Word of Recall`;
