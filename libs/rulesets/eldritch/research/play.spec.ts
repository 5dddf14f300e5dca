import { describeRandomPlay } from '../../random-play.fixture.js';
import { RESEARCH_PLAY } from './play.fixture.js';

describeRandomPlay(RESEARCH_PLAY);
