import { Compass } from "lucide-react";
import { Link } from "react-router";

import { Empty } from "../controls/Empty";
import { TopBar } from "./TopBar";

export function Nowhere() {
  return (
    <>
      <TopBar />
      <main>
        <Empty icon={<Compass />} title="There is no such page">
          <Link to="/">Go to your cases</Link>
        </Empty>
      </main>
    </>
  );
}
