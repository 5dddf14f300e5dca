import { describeRandomPlay } from '../../random-play.fixture.js';
import { EFFECTS_PLAY } from './play.fixture.js';

describeRandomPlay(EFFECTS_PLAY);
