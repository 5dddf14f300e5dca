import { describeRandomPlay } from '../random-play.fixture.js';
import { BATTLE_MAGIC_PLAY } from './play.fixture.js';

describeRandomPlay(BATTLE_MAGIC_PLAY);
