// The last step of the build: what other programs import.
import { buildClientPackage } from './client-package.js';
import { buildRulesetApi } from './ruleset-api.js';

buildClientPackage();
buildRulesetApi();
