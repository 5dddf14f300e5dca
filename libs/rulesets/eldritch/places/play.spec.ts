import { describeRandomPlay } from '../../random-play.fixture.js';
import { PLACES_PLAY } from './play.fixture.js';

describeRandomPlay(PLACES_PLAY);
