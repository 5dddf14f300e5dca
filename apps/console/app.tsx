import { Redirect, Route, Switch } from 'wouter';
import { Gate } from './session/gate.js';
import { useSession } from './session/session.js';
import { WorldRoot } from './shell/world-root.js';
import { NewWorld } from './worlds/new-world.js';
import { Worlds } from './worlds/worlds.js';

function Screens() {
  const { caller } = useSession();
  return (
    <Switch>
      <Route path="/as/:token/worlds/:id" nest>
        {({ id, token }) => <WorldRoot key={`${id}/${token}`} id={id} actAs={token} />}
      </Route>
      <Route path="/worlds/:id" nest>
        {({ id }) => <WorldRoot key={id} id={id} />}
      </Route>
      {caller.world !== null && <Redirect to={`/worlds/${caller.world}`} replace />}
      <Route path="/new" component={NewWorld} />
      <Route component={Worlds} />
    </Switch>
  );
}

export function App() {
  return (
    <Gate>
      <Screens />
    </Gate>
  );
}
