import { type ComponentType, render } from 'preact';
import { WorkspaceProvider } from './workspace';
import './tokens.css';
import './base.css';
import './controls.css';

export function mount(View: ComponentType) {
  render(
    <WorkspaceProvider>
      <View />
    </WorkspaceProvider>,
    document.body,
  );
}
