import { CircleAlert } from "lucide-react";
import { Component, type ReactNode } from "react";

import { Button } from "../controls/Button";
import { Empty } from "../controls/Empty";

/** Without this, a fault in rendering leaves a blank page. */
export class Crash extends Component<{ children: ReactNode }, { crashed: boolean }> {
  state = { crashed: false };

  static getDerivedStateFromError() {
    return { crashed: true };
  }

  render() {
    if (!this.state.crashed) return this.props.children;
    return (
      <Empty icon={<CircleAlert />} title="This page has failed">
        <p>What you have staged or approved is safe on the server.</p>
        <Button onClick={() => location.reload()}>Reload</Button>
      </Empty>
    );
  }
}
