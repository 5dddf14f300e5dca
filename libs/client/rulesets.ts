/**
 * The types of each ruleset, by its id. The build writes this file's declarations from the server's
 * own definitions, so the package has them all and the repository holds none that could go stale.
 */
// eslint-disable-next-line @typescript-eslint/no-empty-object-type -- filled in by the build
export interface Rulesets {}
