# Dollars per million tokens, at list price. `prices` in config.yaml adds to these and wins.
# Where a vendor has several prices, by hour, region or offer, this is the highest, for budgets' sake.
claude-sonnet-5-6: {input: 2, output: 10, cache_read: 0.2, cache_write: 2.5}
claude-opus-5-6: {input: 4, output: 20, cache_read: 0.4, cache_write: 5}
claude-haiku-5-5: {input: 0.1, output: 0.5, cache_read: 0.01, cache_write: 0.125}
claude-fable-5-1: {input: 10, output: 50, cache_read: 0.25, cache_write: 12.5}
claude-mythos-5-1: {input: 10, output: 50, cache_read: 0.25, cache_write: 12.5}
claude-fable-5: {input: 10, output: 50, cache_read: 1, cache_write: 12.5}
claude-mythos-5: {input: 10, output: 50, cache_read: 1, cache_write: 12.5}
claude-opus-5-5: {input: 4, output: 20, cache_read: 0.2, cache_write: 5}
claude-opus-5: {input: 5, output: 25, cache_read: 0.5, cache_write: 6.25}
claude-opus-4-8: {input: 5, output: 25, cache_read: 0.5, cache_write: 6.25}
claude-opus-4-7: {input: 5, output: 25, cache_read: 0.5, cache_write: 6.25}
claude-opus-4-6: {input: 5, output: 25, cache_read: 0.5, cache_write: 6.25}
claude-opus-4-5: {input: 5, output: 25, cache_read: 0.5, cache_write: 6.25}
claude-sonnet-5-5: {input: 2, output: 10, cache_read: 0.2, cache_write: 2.5}
claude-sonnet-5: {input: 2, output: 10, cache_read: 0.2, cache_write: 2.5}
claude-haiku-4-5: {input: 1, output: 5, cache_read: 0.1, cache_write: 1.25}
claude-sonnet-4-6: {input: 3, output: 15, cache_read: 0.3, cache_write: 3.75}
deepseek-flash: {input: 0.3, output: 1.2, cache_read: 0.006}
deepseek-v4-pro: {input: 1.32, output: 3.96, cache_read: 0.044}
glm-5.3: {input: 1.4, output: 4.4, cache_read: 0.26}
glm-5: {input: 1, output: 3.2, cache_read: 0.2}
MiniMax-M3: {input: 0.3, output: 1.2, cache_read: 0.06, cache_write: 0.375}
gemini-3.8-flash: {input: 1.5, output: 7.5}
gemini-3.5-flash: {input: 1.5, output: 9}
gemini-3.5-flash-lite: {input: 0.3, output: 2.5}
gemini-3.1-flash-lite: {input: 0.25, output: 1.5}
gemini-2.5-flash: {input: 0.3, output: 2.5}
gpt-5.6-sol: {input: 4, output: 20, cache_read: 0.4}
gpt-5.6-terra: {input: 2, output: 12, cache_read: 0.2}
gpt-5.6-luna: {input: 0.2, output: 1.2, cache_read: 0.02}
gpt-5.5: {input: 5, output: 30, cache_read: 0.5}
gpt-5.4: {input: 2.5, output: 15, cache_read: 0.25}
gpt-5.4-mini: {input: 0.75, output: 4.5, cache_read: 0.075}
gpt-5-mini: {input: 0.25, output: 2, cache_read: 0.025}
qwen-plus: {input: 0.4, output: 1.2}
qwen-flash: {input: 0.05, output: 0.4}
qwen-mt-plus: {input: 2.46, output: 7.37}
qwen-mt-flash: {input: 0.16, output: 0.49}
qwen-mt-turbo: {input: 0.16, output: 0.49}
google-t5/t5-small: {input: 0, output: 0}
