import '@fontsource-variable/alegreya/wght.css';
import '@fontsource-variable/inter/wght.css';
import './styles/theme.css';
import './styles/controls.css';
import './styles/layout.css';
import './styles/forms.css';
import './styles/lists.css';
import './styles/sheets.css';
import './styles/past.css';
import './styles/settings.css';
import './styles/results.css';
import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { Router } from 'wouter';
import { App } from './app.js';
import { useScreen } from './parts/address.js';
import { Crash } from './parts/crash.js';
import { restoreTheme } from './parts/theme.js';
import { keyring } from './session/keyring.js';

keyring.dropUnasked();
restoreTheme();
createRoot(document.getElementById('root') ?? document.body).render(
  <StrictMode>
    <Crash>
      <Router hook={useScreen}>
        <App />
      </Router>
    </Crash>
  </StrictMode>,
);
