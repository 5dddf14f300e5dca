import { Link, Redirect, Route, Switch, useLocation } from 'wouter';
import { CommandList } from '../commands/command-list.js';
import { CommandScreen } from '../commands/command-screen.js';
import { OWN_SCREENS } from '../commands/own-screens.js';
import { CorrectionsScreen } from '../corrections/corrections-screen.js';
import { PastCommandScreen } from '../corrections/past-command-screen.js';
import { ForecastScreen } from '../forecast/forecast-screen.js';
import { HistoryScreen } from '../history/history-screen.js';
import { ListScreen } from '../lists/list-screen.js';
import { Crash } from '../parts/crash.js';
import { Page } from '../parts/page.js';
import { Empty } from '../parts/states.js';
import { givenIn } from '../parts/ways-out.js';
import { PlayersScreen } from '../players/players-screen.js';
import { SettingsScreens } from '../settings/settings-screens.js';
import { SheetScreen } from '../sheet-screen/sheet-screen.js';
import { TimeScreen } from '../time/time-screen.js';
import { commandsAt, isJudge, readsAll, useTable } from '../world/table.js';
import { Overview } from './overview.js';

function Nothing() {
  return (
    <Page title="Nothing here">
      <Empty>
        This world has no such screen, or not for you. <Link href="/">Go to the overview</Link>
      </Empty>
    </Page>
  );
}

export function Screens() {
  const table = useTable();
  const [location] = useLocation();
  return (
    <Crash key={location}>
      <Switch>
        <Route path="/" component={Overview} />
        <Route path="/commands" component={CommandList} />
        <Route path="/history" component={HistoryScreen} />
        {isJudge(table) && <Route path="/corrections">{() => <CorrectionsScreen />}</Route>}
        {isJudge(table) && (
          <Route path="/corrections/about/:kind/:id">
            {({ kind, id }) => <CorrectionsScreen about={{ [kind]: id }} />}
          </Route>
        )}
        {isJudge(table) && (
          <Route path="/corrections/:id">{({ id }) => <PastCommandScreen commandId={id} />}</Route>
        )}
        {isJudge(table) && (
          <Route path="/corrections/:id/before/:index">
            {({ id, index }) => <PastCommandScreen commandId={id} before={Number(index)} />}
          </Route>
        )}
        {[...OWN_SCREENS].map(([name, screen]) => (
          <Route key={screen} path={`/commands/${name}/*?`}>
            <Redirect to={screen} replace />
          </Route>
        ))}
        {readsAll(table) && (
          <Route path="/forecast/:path?/:id?">{(given) => <ForecastScreen {...given} />}</Route>
        )}
        {isJudge(table) && <Route path="/time" component={TimeScreen} />}
        {isJudge(table) && <Route path="/players" component={PlayersScreen} />}
        <Route path="/settings/*?">
          <SettingsScreens>
            <Nothing />
          </SettingsScreens>
        </Route>
        {commandsAt(table).map((command) => (
          <Route key={command.name} path={`/commands/${command.name}/*?`}>
            {(parts) => <CommandScreen command={command} given={givenIn(command.schema, parts['*'])} />}
          </Route>
        ))}
        {table.ruleset.collections.map((collection) => (
          <Route key={collection.path} path={`/${collection.path}/:id?`}>
            {({ id }) =>
              id ? <SheetScreen collection={collection} id={id} /> : <ListScreen collection={collection} />
            }
          </Route>
        ))}
        <Route component={Nothing} />
      </Switch>
    </Crash>
  );
}
