# `scripts/package listings` fills in the words between @ signs.
class Vaultcarver < Formula
  desc "MCP server that lets an AI agent work safely in an Obsidian vault"
  homepage "https://github.com/@REPOSITORY@"
  version "@VERSION@"
  license "MIT"

  depends_on macos: :tahoe

  on_arm do
    url "https://github.com/@REPOSITORY@/releases/download/v#{version}/vaultcarver-#{version}-darwin-arm64.tar.gz"
    sha256 "@darwin-arm64@"
  end
  on_intel do
    url "https://github.com/@REPOSITORY@/releases/download/v#{version}/vaultcarver-#{version}-darwin-x64.tar.gz"
    sha256 "@darwin-x64@"
  end

  def install
    man1.install "share/man/man1/vaultcarver.1"
    bash_completion.install "share/bash-completion/completions/vaultcarver"
    zsh_completion.install "share/zsh/vendor-completions/_vaultcarver"
    fish_completion.install "share/fish/vendor_completions.d/vaultcarver.fish"
    libexec.install "bin", "lib", "share"
    # `setup` must give clients a path that outlives this version.
    (bin/"vaultcarver").write_env_script libexec/"bin/vaultcarver", VAULTCARVER_COMMAND: opt_bin/"vaultcarver"
  end

  test do
    (testpath/"vault/Note.md").write "Runner beans\n"
    assert_match "Runner beans", shell_output("#{bin}/vaultcarver call get_note '{\"target\":\"Note.md\"}' ./vault")
  end
end
