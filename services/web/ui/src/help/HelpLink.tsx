import { CircleHelp } from "lucide-react";
import { createContext, use, type ReactNode } from "react";

/** The name of the manual's page that explains the screen. */
export const HelpContext = createContext("index");

/** It opens another tab, so that the screen stays as it is while one reads. */
export function HelpLink({ className, children }: { className?: string; children?: ReactNode }) {
  const page = use(HelpContext);
  return (
    <a
      className={className}
      href={page === "index" ? "/help" : `/help/${page}`}
      target="_blank"
      title="Opens the manual in a new tab"
    >
      {children ?? (
        <>
          <CircleHelp /> Help
        </>
      )}
    </a>
  );
}
