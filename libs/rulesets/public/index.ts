// `leyline/rulesets`: ours, to extend or to test against. Their parts are named as in the API, and never imported.
// Each states its type. To infer that, the build would have to check all of its code.

export { battleMagic } from '../battle-magic/index.js';
export { dynamicSorcery } from '../dynamic-sorcery/index.js';
export { eldritch } from '../eldritch/index.js';
export { empress } from '../empress/index.js';
export { nestOfCandles } from '../nest-of-candles/index.js';
