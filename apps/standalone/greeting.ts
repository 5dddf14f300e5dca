import { OperatorKey, Rulesets, SIGN_IN_MINUTES, SignInLinks, type StartedApp } from '@leyline/platform';
import { Database, listWorlds } from '@leyline/store';

function shellQuoted(text: string): string {
  return `'${text.replaceAll("'", String.raw`'\''`)}'`;
}

/** What a person at the terminal needs to go on. It never holds the key itself. */
export async function greeting({ url, nest }: StartedApp): Promise<string> {
  const { file } = nest.get(OperatorKey);
  const key = file === undefined ? '$LEYLINE_OPERATOR_KEY' : `$(cat ${shellQuoted(file)})`;
  const curl = `curl ${url}/v1/worlds -H "Authorization: Bearer ${key}"`;
  const hasWorlds = (await listWorlds(nest.get(Database), { limit: 1 })).length > 0;
  const [own] = nest.get(Rulesets).addedIds;
  const advice = own
    ? 'Create a world of your ruleset'
    : 'Create a world, then follow the walk-through in the README';
  return `
Leyline is serving at ${url}
  Operator key   ${file ?? 'as set in LEYLINE_OPERATOR_KEY'}
  API reference  ${url}/docs

${
  hasWorlds
    ? `List your worlds:\n  ${curl}`
    : `${advice}:\n  ${curl} \\\n    -d '{"id": "auran", "ruleset": "${own ?? 'eldritch'}"}'`
}

Or open the console. This link signs you in, once, within ${SIGN_IN_MINUTES} minutes:
  ${nest.get(SignInLinks).issue(url)}
`;
}
