import { TriangleAlert } from "lucide-react";

export function Warnings({ title, warnings }: { title: string; warnings: string[] }) {
  if (!warnings.length) return null;
  return (
    <div className="callout advisory">
      <TriangleAlert />
      <div>
        <strong>{title}</strong>
        <ul className="bullets">
          {warnings.map((warning, index) => (
            <li key={index}>{warning}</li>
          ))}
        </ul>
      </div>
    </div>
  );
}
