// What generated names and passwords are made of. Removing a password word would change how stored passwords are read.
function list(text: string): string[] {
  return text.trim().split(/\s+/);
}

export const ADJECTIVES = list(`
  agile amber arctic bold bouncy brave breezy bright brisk calm cheery clever copper coral cosmic crimson
  daring dashing eager electric fair fearless frosty gentle glad golden grand happy hardy honest jade
  jolly keen kind lively loyal lucky lunar merry mighty misty neon nimble noble patient plucky polar proud
  quick quiet rapid royal scarlet silver smart snowy solar speedy steady stormy sunny swift witty zippy`);

export const ANIMALS = list(`
  badger beaver bison camel cobra condor crane cricket dingo dolphin eagle falcon ferret finch fox gecko
  gibbon heron hornet husky ibis impala jackal jaguar kestrel kiwi koala lemur leopard lion llama lynx
  magpie marten meerkat mink moose newt ocelot orca osprey otter owl panda panther parrot pelican penguin
  puffin puma quail rabbit raven robin salmon seal sparrow swan tapir tiger toucan turtle wolf zebra`);

export const PASSWORD_WORDS = list(`
  acorn album anchor apple apron arrow atlas attic bacon badge bagel baker bamboo banjo barn basket beach
  bean bell bench bike bird blanket boat book boot bottle bowl brick bridge broom brush bucket bus butter
  button cabin cable cactus cake camera camp candle canoe card carpet carrot castle cave chair chalk
  cheese cherry chess circle city cliff clock cloud clover coast coat cocoa coin comet cookie corn cotton
  crab crayon crown cube cup daisy desk dice dinner dish door dragon dream drum duck east egg elbow engine
  farm feather fence fern field film fish flag flute fog forest fork frog fruit game garden gate gift
  ginger glass globe glove goat grape grass guitar hammer harp hat helmet hill honey horse hotel house ice
  igloo ink island jacket jam jelly juice jungle kayak kettle key king kite kitten ladder lake lamp laser
  leaf lemon letter lily lime lunch magnet mango map maple marble meadow melon milk mint mirror moon moss
  motor mouse muffin music needle nest noodle north number ocean olive onion orange orbit oven paint panel
  paper park pasta peach pebble pencil pepper piano picnic pillow pilot pine pirate pizza planet plate
  plum pocket pond pony potato pumpkin puppy puzzle queen radio rain ribbon rice ring river robot rocket
  roof rope rose ruby salad salt sand scarf shadow sheep shell ship shoe sky smile snail snow soap sock
  sofa song soup south spark spider spoon spring square stamp star stone storm street sugar summer sun
  table taxi tent ticket toast tomato torch towel tower train tree truck tulip tunnel valley violin waffle
  wagon water west wheel window winter wizard yard zoo`);
