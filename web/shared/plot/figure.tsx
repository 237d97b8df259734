import { ActionIcon, Box } from "@mantine/core";
import { useElementSize } from "@mantine/hooks";
import { type PlotOptions, plot } from "@observablehq/plot";
import { ImageDown } from "lucide-react";
import { type ReactNode, useEffect, useRef } from "react";
import { saveAsSvg } from "./standalone-svg.ts";

interface FigureProps {
  /** What the plot shows, for those who cannot see it. Its numbers belong in a table nearby. */
  label: string;
  options: (width: number) => PlotOptions;
}

/** An Observable Plot that fills the width it is given, and can be saved with what its `Section` says of it. */
export function Figure({ label, options }: FigureProps): ReactNode {
  const { ref, width } = useElementSize<HTMLDivElement>();
  const canvas = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (width > 0) canvas.current?.replaceChildren(plot({ width, ...options(width) }));
  }, [options, width]);
  return (
    <Box pos="relative" data-figure>
      <div ref={ref} role="img" aria-label={label} className="plot">
        <div ref={canvas} aria-hidden />
      </div>
      <ActionIcon
        variant="subtle"
        color="gray"
        size={24}
        pos="absolute"
        left={-6}
        bottom={-4}
        aria-label="Save as SVG"
        title="Save as SVG"
        onClick={() => canvas.current && saveAsSvg(canvas.current)}
      >
        <ImageDown size={15} />
      </ActionIcon>
    </Box>
  );
}
