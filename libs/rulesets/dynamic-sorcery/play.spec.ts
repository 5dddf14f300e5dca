import { describeRandomPlay } from '../random-play.fixture.js';
import { DYNAMIC_SORCERY_PLAY } from './play.fixture.js';

describeRandomPlay(DYNAMIC_SORCERY_PLAY);
