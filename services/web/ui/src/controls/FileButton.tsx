import { useRef, type ComponentProps } from "react";

import { Button } from "./Button";

interface Props extends ComponentProps<typeof Button> {
  multiple?: boolean;
  onFiles: (files: File[]) => void;
}

export function FileButton({ multiple, onFiles, ...button }: Props) {
  const input = useRef<HTMLInputElement>(null);
  return (
    <>
      <Button {...button} onClick={() => input.current?.click()} />
      <input
        ref={input}
        type="file"
        hidden
        multiple={multiple}
        onChange={({ target }) => {
          if (target.files?.length) onFiles([...target.files]);
          // Or choosing the same file again, once mended, would do nothing.
          target.value = "";
        }}
      />
    </>
  );
}
