import { describeRandomPlay } from '../../random-play.fixture.js';
import { CRAFTS_PLAY } from './play.fixture.js';

describeRandomPlay(CRAFTS_PLAY);
