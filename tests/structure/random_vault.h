// Small vaults made of very few names, so that nearly every link has a namesake to go astray to.
#pragma once

#include <string>

#include "tests/support/files.h"
#include "tests/support/random.h"

namespace vc::testing {

std::string random_folder(Random& random);
std::string random_stem(Random& random);
std::string random_heading(Random& random);
std::string random_block_id(Random& random);

// Notes, drawings, canvases and pictures, with links of every form.
Files random_vault(Random& random);

}  // namespace vc::testing
