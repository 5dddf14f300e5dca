/**
 * Names by spell level, from the d20 SRD 3.5 (github.com/olimot/srd-v3.5-md@85472fb, spells/spell-list-ii.md),
 * less the two that only wizards have.
 */
export const SORCERER_SPELLS = [
  `Resistance; Acid Splash; Detect Poison; Detect Magic; Read Magic; Daze; Dancing Lights; Flare; Light;
  Ray of Frost; Ghost Sound; Disrupt Undead; Touch of Fatigue; Mage Hand; Mending; Message; Open/Close;
  Arcane Mark; Prestidigitation`,

  `Alarm; Endure Elements; Hold Portal; Protection from Chaos; Protection from Evil; Protection from Good;
  Protection from Law; Shield; Grease; Mage Armor; Mount; Obscuring Mist; Summon Monster I; Unseen Servant;
  Comprehend Languages; Detect Secret Doors; Detect Undead; Identify; True Strike; Charm Person; Hypnotism;
  Sleep; Burning Hands; Floating Disk; Magic Missile; Shocking Grasp; Color Spray; Disguise Self; Magic Aura;
  Silent Image; Ventriloquism; Cause Fear; Chill Touch; Ray of Enfeeblement; Animate Rope; Enlarge Person;
  Erase; Expeditious Retreat; Feather Fall; Jump; Magic Weapon; Reduce Person`,

  `Arcane Lock; Obscure Object; Protection from Arrows; Resist Energy; Acid Arrow; Fog Cloud; Glitterdust;
  Summon Monster II; Summon Swarm; Web; Detect Thoughts; Locate Object; See Invisibility; Daze Monster;
  Hideous Laughter; Touch of Idiocy; Continual Flame; Darkness; Flaming Sphere; Gust of Wind; Scorching Ray;
  Shatter; Blur; Hypnotic Pattern; Invisibility; Magic Mouth; Minor Image; Mirror Image; Misdirection;
  Phantom Trap; Blindness/Deafness; Command Undead; False Life; Ghoul Touch; Scare; Spectral Hand; Alter Self;
  Bear’s Endurance; Bull’s Strength; Cat’s Grace; Darkvision; Eagle’s Splendor; Fox’s Cunning; Knock;
  Levitate; Owl’s Wisdom; Pyrotechnics; Rope Trick; Spider Climb; Whispering Wind`,

  `Dispel Magic; Explosive Runes; Magic Circle against Chaos; Magic Circle against Evil;
  Magic Circle against Good; Magic Circle against Law; Nondetection; Protection from Energy; Phantom Steed;
  Sepia Snake Sigil; Sleet Storm; Stinking Cloud; Summon Monster III; Arcane Sight;
  Clairaudience/Clairvoyance; Tongues; Deep Slumber; Heroism; Hold Person; Rage; Suggestion; Daylight;
  Fireball; Lightning Bolt; Tiny Hut; Wind Wall; Displacement; Illusory Script; Invisibility Sphere;
  Major Image; Gentle Repose; Halt Undead; Ray of Exhaustion; Vampiric Touch; Blink; Flame Arrow; Fly;
  Gaseous Form; Haste; Keen Edge; Magic Weapon, Greater; Secret Page; Shrink Item; Slow; Water Breathing`,

  `Dimensional Anchor; Fire Trap; Globe of Invulnerability, Lesser; Remove Curse; Stoneskin; Black Tentacles;
  Dimension Door; Minor Creation; Secure Shelter; Solid Fog; Summon Monster IV; Arcane Eye; Detect Scrying;
  Locate Creature; Scrying; Charm Monster; Confusion; Crushing Despair; Geas, Lesser; Fire Shield; Ice Storm;
  Resilient Sphere; Shout; Wall of Fire; Wall of Ice; Hallucinatory Terrain; Illusory Wall;
  Invisibility, Greater; Phantasmal Killer; Rainbow Pattern; Shadow Conjuration; Animate Dead; Bestow Curse;
  Contagion; Enervation; Fear; Enlarge Person, Mass; Polymorph; Reduce Person, Mass; Stone Shape`,

  `Break Enchantment; Dismissal; Mage’s Private Sanctum; Cloudkill; Mage’s Faithful Hound; Major Creation;
  Planar Binding, Lesser; Secret Chest; Summon Monster V; Teleport; Wall of Stone; Contact Other Plane;
  Prying Eyes; Telepathic Bond; Dominate Person; Feeblemind; Hold Monster; Mind Fog; Symbol of Sleep;
  Cone of Cold; Interposing Hand; Sending; Wall of Force; Dream; False Vision; Mirage Arcana; Nightmare;
  Persistent Image; Seeming; Shadow Evocation; Blight; Magic Jar; Symbol of Pain; Waves of Fatigue;
  Animal Growth; Baleful Polymorph; Fabricate; Overland Flight; Passwall; Telekinesis; Transmute Mud to Rock;
  Transmute Rock to Mud; Permanency`,

  `Antimagic Field; Dispel Magic, Greater; Globe of Invulnerability; Guards and Wards; Repulsion; Acid Fog;
  Planar Binding; Summon Monster VI; Wall of Iron; Analyze Dweomer; Legend Lore; True Seeing; Geas/Quest;
  Heroism, Greater; Suggestion, Mass; Symbol of Persuasion; Chain Lightning; Contingency; Forceful Hand;
  Freezing Sphere; Mislead; Permanent Image; Programmed Image; Shadow Walk; Veil; Circle of Death;
  Create Undead; Eyebite; Symbol of Fear; Undeath to Death; Bear’s Endurance, Mass; Bull’s Strength, Mass;
  Cat’s Grace, Mass; Control Water; Disintegrate; Eagle’s Splendor, Mass; Flesh to Stone; Fox’s Cunning, Mass;
  Move Earth; Owl’s Wisdom, Mass; Stone to Flesh; Transformation`,

  `Banishment; Sequester; Spell Turning; Instant Summons; Mage’s Magnificent Mansion; Phase Door; Plane Shift;
  Summon Monster VII; Teleport, Greater; Teleport Object; Arcane Sight, Greater; Scrying, Greater; Vision;
  Hold Person, Mass; Insanity; Power Word Blind; Symbol of Stunning; Delayed Blast Fireball; Forcecage;
  Grasping Hand; Mage’s Sword; Prismatic Spray; Invisibility, Mass; Project Image;
  Shadow Conjuration, Greater; Simulacrum; Control Undead; Finger of Death; Symbol of Weakness;
  Waves of Exhaustion; Control Weather; Ethereal Jaunt; Reverse Gravity; Statue; Limited Wish`,

  `Dimensional Lock; Mind Blank; Prismatic Wall; Protection from Spells; Incendiary Cloud; Maze;
  Planar Binding, Greater; Summon Monster VIII; Trap the Soul; Discern Location; Moment of Prescience;
  Prying Eyes, Greater; Antipathy; Binding; Charm Monster, Mass; Demand; Irresistible Dance; Power Word Stun;
  Symbol of Insanity; Sympathy; Clenched Fist; Polar Ray; Shout, Greater; Sunburst; Scintillating Pattern;
  Screen; Shadow Evocation, Greater; Telekinetic Sphere; Clone; Create Greater Undead; Horrid Wilting;
  Symbol of Death; Iron Body; Polymorph Any Object; Temporal Stasis`,

  `Freedom; Imprisonment; Mage’s Disjunction; Prismatic Sphere; Gate; Refuge; Summon Monster IX;
  Teleportation Circle; Foresight; Dominate Monster; Hold Monster, Mass; Power Word Kill; Crushing Hand;
  Meteor Swarm; Shades; Weird; Astral Projection; Energy Drain; Soul Bind; Wail of the Banshee; Etherealness;
  Shapechange; Time Stop; Wish`,
];
