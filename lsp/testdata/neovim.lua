-- Uses the server through Neovim's own commands, as a person would. TestNeovim prepares the folder.
dofile('init.lua')

local status
vim.lsp.config('widl', { on_exit = function(code) status = code end })

local function await(what, holds)
  assert(vim.wait(30000, holds, 5), 'gave up waiting for ' .. what)
end

local function hints()
  local labels = vim.tbl_map(function(hint) return hint.inlay_hint.label end, vim.lsp.inlay_hint.get({ bufnr = 0 }))
  return table.concat(vim.tbl_filter(function(label) return not vim.startswith(label, '⇒') end, labels), ' ')
end

local function await_hints(want)
  assert(vim.wait(30000, function() return hints() == want end, 5), ('got the hints "%s", want "%s"'):format(hints(), want))
end

local function act(title)
  vim.lsp.buf.code_action({ apply = true, filter = function(action) return action.title == title end })
end

vim.cmd.edit(vim.fn.fnameescape('météo report.widl'))
await('the bad sum', function() return #vim.diagnostic.get(0) == 1 end)
local sum = vim.diagnostic.get(0)[1]
assert(sum.code == 'weight-sum' and sum.lnum == 0 and sum.col == #'zebra = 🦓 ', vim.inspect(sum))

vim.api.nvim_win_set_cursor(0, { 1, sum.col })
act('Rescale the weights to sum to 1')
await('the bad sum to go', function() return #vim.diagnostic.get(0) == 0 end)

vim.api.nvim_win_set_cursor(0, { 2, #'weather = the ' })
vim.lsp.buf.hover()
await('the hover', function() return vim.b.lsp_floating_preview ~= nil end)
local hover = table.concat(vim.api.nvim_buf_get_lines(vim.api.nvim_win_get_buf(vim.b.lsp_floating_preview), 0, -1, true), '\n')
assert(hover:find('or(rain, storm)', 1, true) and hover:find('2 derivations', 1, true), hover)

act('Show top realizations')
await_hints('1. the rain fell (100%) 2. the storm fell (50%)')

vim.cmd('2s/rain/snow/')
await_hints('1. the storm fell (100%) 2. the snow fell (<0.1%)')

act('Hide top realizations')
await_hints('')

vim.cmd('normal! 2G0fovf)')
act('Show top realizations')
await_hints('1. storm (100%) 2. snow (50%)')

local function await_line(number, want)
  local function line() return vim.fn.getline(number) end
  assert(vim.wait(30000, function() return line() == want end, 5), ('got the line "%s", want "%s"'):format(line(), want))
end

vim.cmd('normal! \27')
vim.fn.append(2, 'report   =   today $weather')
vim.lsp.buf.format({ timeout_ms = 30000 })
await_line(3, 'report = today $weather')

vim.cmd('normal! 3G$')
vim.lsp.buf.definition()
await('the jump to the definition', function() return vim.fn.line('.') == 2 end)

vim.lsp.buf.rename('sky')
await_line(3, 'report = today $sky')

vim.lsp.buf.references()
await('the references', function() return #vim.fn.getqflist() == 2 end)
vim.cmd.cclose()

vim.fn.append(3, 'again = $rep')
local place = { textDocument = vim.lsp.util.make_text_document_params(), position = { line = 3, character = #'again = $rep' } }
local offered = vim.lsp.get_clients()[1]:request_sync('textDocument/completion', place, 30000, vim.fn.bufnr()).result
assert(vim.iter(offered.items or offered):any(function(item) return item.label:find('report', 1, true) end), vim.inspect(offered))

vim.lsp.get_clients()[1]:stop()
await('the server to exit', function() return status ~= nil end)
assert(status == 0, 'the server exited with status ' .. status)
print('all steps passed')
