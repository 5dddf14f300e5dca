import { describeRandomPlay } from '../random-play.fixture.js';
import { NEST_OF_CANDLES_PLAY } from './play.fixture.js';

describeRandomPlay(NEST_OF_CANDLES_PLAY);
