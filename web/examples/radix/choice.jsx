import { Select } from 'radix-ui';

export function Choice({ label, options, ...rest }) {
  return (
    <Select.Root {...rest}>
      <Select.Trigger aria-label={label}>
        <Select.Value /> <Select.Icon />
      </Select.Trigger>
      <Select.Portal>
        <Select.Content className="popup">
          <Select.Viewport>
            {options.map((option) => (
              <Select.Item key={option} value={option}>
                <Select.ItemText>{option}</Select.ItemText>
                <Select.ItemIndicator> ✓</Select.ItemIndicator>
              </Select.Item>
            ))}
          </Select.Viewport>
        </Select.Content>
      </Select.Portal>
    </Select.Root>
  );
}
