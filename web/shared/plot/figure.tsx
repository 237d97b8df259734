import { useElementSize } from "@mantine/hooks";
import { type PlotOptions, plot } from "@observablehq/plot";
import { type ReactNode, useEffect, useRef } from "react";

interface FigureProps {
  /** What the plot shows, for those who cannot see it. Its numbers belong in a table nearby. */
  label: string;
  options: (width: number) => PlotOptions;
}

/** An Observable Plot that fills the width it is given. */
export function Figure({ label, options }: FigureProps): ReactNode {
  const { ref, width } = useElementSize<HTMLDivElement>();
  const canvas = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (width > 0) canvas.current?.replaceChildren(plot({ width, ...options(width) }));
  }, [options, width]);
  return (
    <div ref={ref} role="img" aria-label={label} className="plot">
      <div ref={canvas} aria-hidden />
    </div>
  );
}
