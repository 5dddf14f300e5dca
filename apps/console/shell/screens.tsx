import { Link, Route, Switch, useLocation } from 'wouter';
import { CommandList } from '../commands/command-list.js';
import { CommandScreen } from '../commands/command-screen.js';
import { HistoryScreen } from '../history/history-screen.js';
import { ListScreen } from '../lists/list-screen.js';
import { Crash } from '../parts/crash.js';
import { Page } from '../parts/page.js';
import { Empty } from '../parts/states.js';
import { PlayersScreen } from '../players/players-screen.js';
import { SheetScreen } from '../sheets/sheet-screen.js';
import { TimeScreen } from '../time/time-screen.js';
import { commandsAt, isJudge, useTable } from '../world/table.js';
import { Overview } from './overview.js';

export function Screens() {
  const table = useTable();
  const [location] = useLocation();
  return (
    <Crash key={location}>
      <Switch>
        <Route path="/" component={Overview} />
        <Route path="/commands" component={CommandList} />
        <Route path="/history" component={HistoryScreen} />
        {isJudge(table) && <Route path="/time" component={TimeScreen} />}
        {isJudge(table) && <Route path="/players" component={PlayersScreen} />}
        {commandsAt(table).map((command) => (
          <Route key={command.name} path={`/commands/${command.name}/:field?/:id?`}>
            {({ field, id }) => (
              <CommandScreen command={command} given={field && id ? { [field]: id } : {}} />
            )}
          </Route>
        ))}
        {table.ruleset.collections.map((collection) => (
          <Route key={collection.path} path={`/${collection.path}/:id?`}>
            {({ id }) =>
              id ? <SheetScreen collection={collection} id={id} /> : <ListScreen collection={collection} />
            }
          </Route>
        ))}
        <Route>
          <Page title="Nothing here">
            <Empty>
              This world has no such screen, or not for you. <Link href="/">Go to the overview</Link>
            </Empty>
          </Page>
        </Route>
      </Switch>
    </Crash>
  );
}
