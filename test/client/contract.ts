// It has nothing to run. It stops compiling when the server's schemas part from what the client promises.
import type * as Client from '@leyline/client';
import type * as Kernel from '@leyline/kernel';
import type * as Platform from '@leyline/platform';
import type { Preview } from '../../libs/engine/advance/preview.js';
import type { GaugeChange } from '../../libs/history/explain/explanation.js';
import type { JournalledCommand } from '../../libs/history/journal/listing.js';
import type { Verification } from '../../libs/history/verify/verify.js';
import type { TokenView } from '../../libs/platform/auth/token-fields.js';

type Keeps<Served extends Promised, Promised> = [Served, Promised];

export type Contract = [
  Keeps<Platform.WorldView, Client.WorldView>,
  Keeps<Omit<Platform.RulesView, 'tables'>, Omit<Client.Rules, 'tables'>>,
  Keeps<Omit<Platform.RulesView['tables'][number], 'row'>, Omit<Client.Rules['tables'][number], 'row'>>,
  Keeps<TokenView, Client.Token>,
  Keeps<Platform.Problem, Client.Problem>,
  Keeps<Kernel.WorldEvent, Client.WorldEvent>,
  Keeps<Kernel.Clock, Client.Clock>,
  Keeps<Kernel.Die, Client.Die>,
  Keeps<Platform.JobView, Client.Job>,
  Keeps<Preview, Client.Preview>,
  Keeps<Kernel.Forecast, Client.Forecast>,
  Keeps<Kernel.RetconReport, Client.RetconReport>,
  Keeps<Client.RetconChange, Kernel.Change>,
  Keeps<JournalledCommand, Client.JournalledCommand>,
  Keeps<GaugeChange, Client.Change>,
  Keeps<Verification, Client.Verification>,
  Keeps<Client.NewWorld, Kernel.NewWorld>,
];
