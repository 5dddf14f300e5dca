import { WorldEvent } from '@leyline/kernel';
import { BackgroundJobView, JobView, Problem } from '@leyline/platform';
import { Type } from '@sinclair/typebox';

const truncated = (leftOut: string) =>
  Type.Optional(Type.Literal(true, { description: `The reply would have passed 768 KiB, so ${leftOut}` }));

const Accepted = Type.Object(
  {
    commandId: Type.String(),
    position: Type.Integer({ description: 'Pass it as `minPosition` to read what the command did' }),
    time: Type.Integer(),
    result: Type.Record(Type.String(), Type.Unknown()),
    events: Type.Array(WorldEvent),
    truncated: truncated('`events` is empty, and `result` too if that was not enough'),
  },
  { title: 'Accepted' },
);

const Advancing = Type.Object(
  {
    job: Type.Object({ ...JobView.properties, digest: Type.Optional(JobView.properties.digest) }),
    truncated: truncated('the digest is left out'),
  },
  { title: 'Advancing' },
);

const Correcting = Type.Object({ job: BackgroundJobView }, { title: 'Correcting' });

/** The value of a record on the replies topic: the body that HTTP would answer with. */
export const ReplyMessage = Type.Union([Accepted, Advancing, Correcting, Problem], { title: 'ReplyMessage' });
