import { describeRandomPlay } from '../random-play.fixture.js';
import { EMPRESS_PLAY } from './play.fixture.js';

describeRandomPlay(EMPRESS_PLAY);
