import { type ComponentType, render } from 'preact';
import { WorkspaceProvider } from './workspace';
import './tokens.css';
import './base.css';
import './controls.css';
import './status.css';
import './containers.css';

export function mount(View: ComponentType) {
  render(
    <WorkspaceProvider>
      <View />
    </WorkspaceProvider>,
    document.body,
  );
}
