import { Moon, Sun, SunMoon } from 'lucide-react';
import { useState } from 'react';

const SLOT = 'leyline.theme';
const THEMES = {
  system: { Icon: SunMoon, next: 'dark' },
  dark: { Icon: Moon, next: 'light' },
  light: { Icon: Sun, next: 'system' },
} as const;

function chosen(): keyof typeof THEMES {
  const kept = localStorage.getItem(SLOT);
  return kept === 'dark' || kept === 'light' ? kept : 'system';
}

export function restoreTheme(): void {
  document.documentElement.dataset.theme = chosen();
}

export function ThemeButton() {
  const [theme, setTheme] = useState(chosen);
  const { Icon, next } = THEMES[theme];
  const label = `Theme: ${theme}. Switch to ${next}`;
  const change = () => {
    localStorage.setItem(SLOT, next);
    restoreTheme();
    setTheme(next);
  };
  return (
    <button className="icon" onClick={change} aria-label={label} title={label}>
      <Icon aria-hidden />
    </button>
  );
}
