/** Every ruleset has these. Their bodies hold ids and whole tables, so they have screens and no general form. */
export const OWN_SCREENS: ReadonlyMap<string, string> = new Map([
  ['AmendRules', '/settings/rules'],
  ['Retcon', '/corrections'],
  ['UndoCommand', '/history'],
]);
