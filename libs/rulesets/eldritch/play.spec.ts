import { describeRandomPlay } from '../random-play.fixture.js';
import { ELDRITCH_PLAY } from './play.fixture.js';

describeRandomPlay(ELDRITCH_PLAY);
