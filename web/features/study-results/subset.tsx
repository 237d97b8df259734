import { Checkbox, Group, NativeSelect, NumberInput } from "@mantine/core";
import type { ReactNode } from "react";
import { useTypingPause } from "../../shared/form/typing-pause.ts";
import { updateUrl, useAddress } from "../../shared/url-state.ts";

interface Subset {
  minChessRating?: number;
  fullyRatedOnly?: boolean;
  passedChecksOnly?: boolean;
  imported?: boolean;
}

const SWITCHES = { fullyRatedOnly: "Only fully rated items", passedChecksOnly: "Only raters who failed no check" };

/** The ratings that the address asks for. */
export function useSubset(): Subset {
  const parameters = useAddress();
  const flag = (name: string): boolean | undefined =>
    parameters.has(name) ? parameters.get(name) === "true" : undefined;
  return {
    minChessRating: Math.trunc(Number(parameters.get("minChessRating"))) || undefined,
    fullyRatedOnly: flag("fullyRatedOnly"),
    passedChecksOnly: flag("passedChecksOnly"),
    imported: flag("imported"),
  };
}

export function SubsetControls(): ReactNode {
  const subset = useSubset();
  const { onType, onBlur } = useTypingPause((minChessRating) => updateUrl({ minChessRating }));
  return (
    <Group role="group" aria-label="Which ratings count" gap="sm">
      <NumberInput
        size="xs"
        w={170}
        aria-label="Lowest chess rating"
        placeholder="Lowest chess rating"
        prefix="Raters from "
        allowDecimal={false}
        allowNegative={false}
        isAllowed={({ value }) => value.length <= 4}
        hideControls
        defaultValue={subset.minChessRating}
        onChange={(value) => onType(String(value))}
        onBlur={onBlur}
      />
      <NativeSelect
        size="xs"
        aria-label="Where the ratings were gathered"
        data={[
          { value: "", label: "Gathered anywhere" },
          { value: "false", label: "Gathered here" },
          { value: "true", label: "Imported" },
        ]}
        value={String(subset.imported ?? "")}
        onChange={({ currentTarget }) => updateUrl({ imported: currentTarget.value })}
      />
      {(["fullyRatedOnly", "passedChecksOnly"] as const).map((name) => (
        <Checkbox
          key={name}
          size="xs"
          label={SWITCHES[name]}
          checked={subset[name] ?? false}
          onChange={({ currentTarget }) => updateUrl({ [name]: currentTarget.checked ? "true" : null })}
        />
      ))}
    </Group>
  );
}
